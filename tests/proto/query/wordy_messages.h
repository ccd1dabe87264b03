#pragma once

#include "proto/schema/message_type.h"

#include <QRandomGenerator>

namespace google::protobuf {
class Message;
}

namespace pg::test {

/// Random t.M messages, made by libprotobuf from so few words and numbers that searches hit and lists
/// overlap.
class WordyMessages {
public:
    explicit WordyMessages(int seed) : m_random(seed) {}

    /// With about `rows` elements in its list of messages.
    std::unique_ptr<pb::Message> message(int rows);

    /// Sets, clears, inserts, removes or swaps something at any depth, which may leave it as it was.
    void mutate(pb::Message& message, int depth = 0);

private:
    int below(int limit) { return m_random.bounded(limit); }
    std::string literalFor(const pb::FieldDescriptor& field, int depth);
    std::string fieldText(const pb::FieldDescriptor& field, int depth);
    const pb::FieldDescriptor& anyField(const pb::Descriptor& type);

    QRandomGenerator m_random;
};

std::string plainText(const pb::Message& message);

/// A scalar as libprotobuf prints it, or a string's own bytes. `index` is -1 for a singular field.
std::string plainValue(const pb::Message& message, const pb::FieldDescriptor& field, int index);

} // namespace pg::test

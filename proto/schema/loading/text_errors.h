#pragma once

#include "proto/io/result.h"
#include "proto/schema/compat.h"

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/message.h>

namespace pg {

/// After this many, a file's further errors are only consequences of the first.
constexpr std::size_t mostErrorsPerFile = 20;

/// Keeps what libprotobuf's tokenizer and parsers complain of. Lines and columns count from 0.
class TextErrors final : public pb::io::ErrorCollector {
public:
    struct Entry {
        int line = 0;
        int column = 0;
        QString message;
    };

    void PG_RECORD_ERROR(int line, pb::io::ColumnNumber column, CollectedText message) override {
        if (m_entries.size() < mostErrorsPerFile)
            m_entries.push_back({line, column, QString::fromStdString(std::string(message))});
    }
    const std::vector<Entry>& entries() const { return m_entries; }

private:
    std::vector<Entry> m_entries;
};

/// Reads text format, skipping fields that the message lacks.
Status parseSchemaText(const std::string& text, const QString& path, pb::Message& message);

} // namespace pg

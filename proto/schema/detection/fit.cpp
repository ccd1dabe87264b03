#include "proto/schema/detection/fit.h"

#include "proto/syntax/text_literal.h"

#include <QVarLengthArray>

#include <google/protobuf/descriptor.pb.h>

namespace pg {
namespace {

using Declared = pb::FieldDescriptor;

/// No writer of the type would produce this.
constexpr double contradiction = 8;
/// A newer version of the type, or an unusual writer, might.
constexpr double oddity = 3;

ValueType valueTypeOf(const Declared& field) {
    return static_cast<ValueType>(field.type());
}

const Declared* fieldNamed(const pb::Descriptor& type, const std::string& name, Outline::Notation notation) {
    if (const Declared* field = type.FindFieldByName(name))
        return field;
    for (int i = 0; i < type.field_count(); ++i) {
        const Declared* field = type.field(i);
        if (notation == Outline::Notation::Json
                ? field->json_name() == name
                : field->type() == Declared::TYPE_GROUP && field->message_type()->name() == name)
            return field;
    }
    return nullptr;
}

/// Timestamp, Struct, Any and the like, which JSON spells in ways of their own.
bool hasOwnJsonForm(const pb::Descriptor* type) {
    return type && type->file()->package() == "google.protobuf" &&
           type->file()->name() != "google/protobuf/descriptor.proto";
}

class Scorer {
public:
    explicit Scorer(Outline::Notation notation) : m_notation(notation) {}

    Fit run(const pb::Descriptor& type, const Outline::Message& root) {
        scoreMessage(type, root);
        return m_fit;
    }

private:
    void agree(double bits) { m_fit.evidence += bits; }
    void disagree(double bits) { m_fit.doubt += bits; }
    void judge(bool holds, double bits) { holds ? agree(bits) : disagree(contradiction); }

    /// One bad value among many may be damage, so it weighs less than all of them would.
    void judgeShare(int failures, int total, double bits) {
        if (total > 0 && failures == 0)
            agree(bits);
        else if (total > 0)
            disagree(contradiction * (0.4 + 0.6 * failures / total));
    }

    void scoreMessage(const pb::Descriptor& type, const Outline::Message& message) {
        QVarLengthArray<int, 8> oneofHolders(type.oneof_decl_count());
        std::ranges::fill(oneofHolders, 0);
        for (const Outline::Member& member : message.members) {
            if (m_fit.net() < -4 * contradiction)
                return;
            const Declared* field = m_notation == Outline::Notation::Wire
                                        ? type.FindFieldByNumber(static_cast<int>(member.number))
                                        : fieldNamed(type, member.name, m_notation);
            if (!field) {
                scoreUnknown(type, member);
                continue;
            }
            if (const pb::OneofDescriptor* oneof = field->containing_oneof())
                oneofHolders[oneof->index()] += member.holders;
            m_notation == Outline::Notation::Wire ? scoreNumbered(*field, member)
                                                  : scoreNamed(*field, member);
        }
        if (std::ranges::any_of(oneofHolders, [&](int holders) { return holders > message.count; }))
            disagree(contradiction);
        if (message.wholeCount > 0 && lacksRequired(type, message))
            disagree(oddity);
    }

    static bool lacksRequired(const pb::Descriptor& type, const Outline::Message& message) {
        for (int i = 0; i < type.field_count(); ++i) {
            const auto number = static_cast<std::uint32_t>(type.field(i)->number());
            if (type.field(i)->is_required() &&
                std::ranges::find(message.members, number, &Outline::Member::number) == message.members.end())
                return true;
        }
        return false;
    }

    void scoreUnknown(const pb::Descriptor& type, const Outline::Member& member) {
        if (m_notation != Outline::Notation::Wire) {
            const bool isExtension =
                member.name.starts_with('[') &&
                (type.extension_range_count() > 0 || type.full_name() == "google.protobuf.Any");
            if (!isExtension && !type.IsReservedName(member.name))
                disagree(member.form == Form::Block ? contradiction : contradiction / 2);
            return;
        }
        const auto number = static_cast<int>(member.number);
        if (type.IsExtensionNumber(number) || type.IsReservedNumber(number))
            return disagree(0.25);
        // Later versions of a type add the next few numbers.
        const int next = type.field_count() + 1;
        disagree(number < 2 * next + 8 ? oddity : contradiction);
    }

    // The binary format

    void scoreNumbered(const Declared& field, const Outline::Member& member) {
        const bool isRun = member.form == Form::Bytes && field.is_packable();
        if (!isRun && member.form != wireFormOf(valueTypeOf(field)))
            return disagree(contradiction);
        agree(member.number > 15 ? 2.5 : member.number > 4 ? 1.5 : 1);
        if (field.is_packable() && isRun != field.is_packed())
            disagree(oddity / 2);
        if (member.repeats)
            field.is_repeated() && !isRun ? agree(1) : disagree(isRun ? oddity : contradiction * 0.75);

        if (isRun)
            scoreRun(field, member);
        else if (field.message_type())
            scoreSubmessage(field, member);
        else if (member.form == Form::Bytes)
            scoreStringOrBytes(field, member);
        else
            scoreNumbers(field, member);
    }

    void scoreRun(const Declared& field, const Outline::Member& member) {
        const Form form = wireFormOf(valueTypeOf(field));
        if (form == Form::Varint)
            judgeShare(member.notVarints, member.payloads, member.notText > 0 ? 1 : 0);
        else
            judge(member.allSizes % (form == Form::Fixed32 ? 4 : 8) == 0, 1.5);
        if (member.payloads > 0 && member.notText == 0 && member.allSizes >= 8)
            disagree(oddity);
    }

    void scoreSubmessage(const Declared& field, const Outline::Member& member) {
        judgeShare(member.notMessages, member.payloads, 0.5);
        if (member.inner)
            scoreMessage(*field.message_type(), *member.inner);
    }

    void scoreStringOrBytes(const Declared& field, const Outline::Member& member) {
        if (field.type() == Declared::TYPE_STRING)
            judgeShare(member.notText, member.payloads, 1);
    }

    void scoreNumbers(const Declared& field, const Outline::Member& member) {
        const bool hasZero = std::ranges::find(member.numbers, 0U) != member.numbers.end();
        if (hasZero && !field.is_repeated() && !field.has_presence() &&
            !field.containing_type()->options().map_entry())
            disagree(oddity / 2);
        const auto fits32Bits = [](std::uint64_t bits) { return bits >> 32 == 0 || ~bits >> 31 == 0; };
        if (member.form != Form::Varint)
            agree(2);
        else if (field.type() == Declared::TYPE_BOOL)
            judge(member.allBits <= 1, 0.5);
        else if (!std::ranges::all_of(member.numbers, fits32Bits))
            judge(!is32Bit(valueTypeOf(field)), 1);
        else if (field.enum_type())
            scoreEnum(*field.enum_type(), member);
    }

    void scoreEnum(const pb::EnumDescriptor& enumeration, const Outline::Member& member) {
        const auto isDeclared = [&](std::uint64_t bits) {
            return enumeration.FindValueByNumber(static_cast<int>(bits)) != nullptr;
        };
        std::ranges::all_of(member.numbers, isDeclared) ? agree(0.25) : disagree(oddity);
    }

    // Text format and JSON

    void scoreNamed(const Declared& field, const Outline::Member& member) {
        // Many types have a `name`; few share a long one.
        agree(std::min(10.0, 1 + 0.5 * static_cast<double>(member.name.size())));
        if (member.repeats && !field.is_repeated())
            disagree(oddity);
        if (m_notation == Outline::Notation::Json && field.is_map() && member.inner) {
            for (const Outline::Member& entry : member.inner->members)
                scoreNamedValue(*field.message_type()->map_value(), entry);
        } else {
            scoreNamedValue(field, member);
        }
    }

    void scoreNamedValue(const Declared& field, const Outline::Member& member) {
        const bool isJson = m_notation == Outline::Notation::Json;
        if (isJson && hasOwnJsonForm(field.message_type()))
            return;
        const bool isQuoted = isStringOrBytes(valueTypeOf(field));
        const bool formFits = field.message_type() ? member.form == Form::Block
                              : isQuoted
                                  ? member.form == Form::String
                                  : member.form == Form::Token || (isJson && member.form == Form::String);
        if (!formFits)
            disagree(1.5 * contradiction);
        else if (member.inner)
            scoreMessage(*field.message_type(), *member.inner);
        else if (field.enum_type() && isIdentifier(member.token))
            field.enum_type()->FindValueByName(member.token) ? agree(4) : disagree(oddity);
    }

    Outline::Notation m_notation;
    Fit m_fit;
};

} // namespace

Fit fitOf(const pb::Descriptor& type, const Outline& outline) {
    return Scorer(outline.notation).run(type, outline.root());
}

} // namespace pg

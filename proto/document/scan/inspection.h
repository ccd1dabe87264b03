#pragma once

#include "proto/document/check.h"
#include "proto/document/scan/level.h"

namespace pg {

/// Something wrong with one item, kept small until someone wants it in words.
struct Symptom {
    enum class Cause : std::uint8_t {
        Flaw,
        BadValue,
        BadUtf8,
        UncheckedUtf8,
        Misfit,
        Unknown,
        Overridden,
        Missing,
        TooDeep
    };

    Cause cause = Cause::Flaw;
    Flaw flaw = Flaw::None;
    const FieldType* missing = nullptr;

    bool isError() const {
        return cause != Cause::UncheckedUtf8 && cause != Cause::Unknown && cause != Cause::Overridden;
    }

    /// `owner` is the type of the message that the item is in.
    Problem toProblem(const Item& item, const MessageType* owner) const;
};

/// Whether inspect() is sure to find nothing, which it is for most items of most files.
inline bool isPlainlySound(const Item& item) {
    return item.type && item.flaw == Flaw::None && !item.isOverridden &&
           (item.form == Form::Block || (item.form < Form::Record && item.type->type != ValueType::String));
}

/// What is wrong with an item itself. One symptom is enough: the worst.
std::optional<Symptom> inspect(const Item& item, const Body& around);

template <typename Report>
void forEachMissingField(const Level& level, const Report& report) {
    if (!level.body().type || isBareList(level.body().syntax))
        return;
    for (const FieldType* required : level.body().type->requiredFields()) {
        if (!level.winner(*required))
            report(Symptom{Symptom::Cause::Missing, Flaw::None, required});
    }
}

} // namespace pg

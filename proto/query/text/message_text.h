#pragma once

#include "proto/document/edit/edit.h"

namespace pg {

enum class TextForm : std::uint8_t { TextFormat, Json };

/// A message as text that a person can edit.
struct MessageText {
    TextForm form = TextForm::TextFormat;
    std::string text;
    bool isSource = false;  ///< The file's own text, comments and all.
    bool isComplete = true; ///< Otherwise only the start of it, for reading.
};

constexpr Offset mostEditedText = 2 << 20;

/// For a node that hasFields(). JSON needs a type.
Result<MessageText> textOf(const Node& message, TextForm form);

/// Makes the changes that lead from `shown` to `edited`, and no others: what was not changed, and what the
/// text could not express, keeps its bytes. A mistake in the text has a line and a column. Refuses when the
/// message is no longer what was shown.
Status applyText(Edit& edit, const Node& message, const MessageText& shown, std::string_view edited);

} // namespace pg

#pragma once

#include "proto/document/file/document.h"

class QWidget;

namespace pg {

/// The notice that says that no type fits a document.
constexpr const char* noTypeNoticeKey = "noType";

/// Lets the user choose among all the types, with the candidates first. Gives a null type for no schema, and
/// nothing when cancelled.
std::optional<const MessageType*> pickType(QWidget* anchor, const SchemaSet& schemas,
                                           const std::vector<Candidate>& candidates, bool offersNone);

} // namespace pg

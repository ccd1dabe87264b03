#pragma once

#include "ui/session/document_session.h"

namespace pg {

// What the commands act on. Each is null when there is no such thing.

/// The message that the current row shows, or else the one that it is in.
Node messageAtCurrent(const DocumentSession& session);

/// The list or map that the current row shows, such as the numbers in an attribute's `list: [1, 2]`.
Node listShownAtCurrent(const DocumentSession& session);

/// That, or else the one that the row is in.
Node listAtCurrent(const DocumentSession& session);

/// The message that a node is in, past any list or map.
Node enclosingMessage(const Node& node);

bool hasSelection(const DocumentSession& session);

/// The selection's one node, when it is an element of a list or a map.
Node selectedElement(const DocumentSession& session);

/// One undo step that does the same to every selected node.
void editSelection(DocumentSession& session, const QString& label, const Selection& selection,
                   std::function<Status(Edit&, const Node&)> change);

/// Asks for an index into a list.
std::optional<Count> askIndex(QWidget* anchor, const QString& prompt, Count count);

} // namespace pg

#pragma once

#include "proto/document/sketch/reading_choice.h"

namespace pg {

class DocumentSession;
class Workspace;

/// The current value if it can be read in other ways, or the first of a list of such values; otherwise null.
Node rereadableNode(const DocumentSession& session);

/// For rereadableNode(). No reading takes the user's choice back.
void chooseReading(DocumentSession& session, const std::optional<Reading>& reading, ReadingScope scope);

/// Asks for one of all the readings that fit rereadableNode().
void pickReading(Workspace& workspace, DocumentSession& session, ReadingScope scope);

/// Asks for a message type, and reads rereadableNode() as it.
void decodeAsType(Workspace& workspace, DocumentSession& session, ReadingScope scope);

/// Adds the commands that overrule a guess.
void installReadings(Workspace& workspace);

} // namespace pg

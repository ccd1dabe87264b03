#pragma once

namespace pg {

class DocumentSession;
class Node;
class Workspace;
struct FieldType;

/// The type for setting the bytes of a string, of bytes, or of what they are read as.
const FieldType& bytesTypeOf(const Node& node);

/// These ask for a file, and act on the session's current value in the background.
void loadValueFromFile(Workspace& workspace, DocumentSession& session);
void saveValueToFile(Workspace& workspace, DocumentSession& session);

} // namespace pg

#pragma once

namespace pg {

class SchemaSources;
class Workspace;

/// Keeps each document's type right as schemas come and go: the one that the user chose, which is remembered
/// for the file, or else the best that fits. Also loads the schemas that a text file's header names.
void installTypeKeeping(Workspace& workspace, SchemaSources& sources);

} // namespace pg

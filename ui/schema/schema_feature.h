#pragma once

namespace pg {

class Workspace;

/// Schema sources by drop and by menu, the library, the browser and the Schema pane. It takes every dropped
/// folder that is left, so it is installed after the features that open folders.
void installSchemas(Workspace& workspace);

} // namespace pg

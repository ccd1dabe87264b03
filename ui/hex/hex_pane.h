#pragma once

namespace pg {

class Workspace;

/// The document's bytes, coloured by what they are for. Its selection and the tree's follow each other.
void installHexPane(Workspace& workspace);

} // namespace pg

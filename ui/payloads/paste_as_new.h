#pragma once

#include "proto/document/file/document.h"

namespace pg {

class Workspace;

/// Whether a wrapping spells bytes as text.
constexpr bool isSpelling(Wrapping layer) {
    return layer == Wrapping::Hex || layer == Wrapping::Base64 || layer == Wrapping::Escaped;
}

/// Adds the command that opens the clipboard in a new tab.
void installPasteAsNew(Workspace& workspace);

} // namespace pg

#pragma once

#include "proto/document/file/layer.h"
#include "proto/io/system.h"

namespace pg {

struct Origin {
    // The file, as it was opened or last saved. Content from anywhere else has no path.

    QString path; ///< Absolute.
    std::optional<FileIdentity> identity;
    std::optional<Rope> onDisk; ///< Its bytes, where they are at hand.

    // How it was opened

    /// While a document still has this content and is saved in this format, the file's own bytes are copied.
    struct Verbatim {
        Rope stored;
        Rope content;
        Format format;
    };
    std::optional<Verbatim> verbatim;

    std::vector<Layer> layers; ///< Outermost first.
    std::optional<Encoding> namedEncoding;
    std::optional<Syntax> namedFraming;
    bool inflatedWithoutLimit = false;

    // What the first save that is not a copy gives up

    std::optional<Error> unreadPart; ///< Is in the file but not in the content.
    bool hasOwnJsonLayout = false;
};

enum class OutsideChange : std::uint8_t { None, Changed, Deleted };

/// Whether the file still looks as it did, without reading it. A file that was only touched looks changed.
OutsideChange glanceAtFile(const Origin& origin);

/// Also compares the bytes where they are at hand, which takes as long as reading them.
OutsideChange inspectFile(const Origin& origin);

} // namespace pg

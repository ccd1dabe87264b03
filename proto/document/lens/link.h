#pragma once

#include <QString>

#include <string>

namespace pg {

/// A place to go to.
struct Link {
    QString label;
    QString detail;   ///< A few more words, such as a node's op.
    std::string path; ///< Empty when it leads nowhere.
    QString file;     ///< Empty for the same document.
};

} // namespace pg

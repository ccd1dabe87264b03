#pragma once

#include "proto/document/edit/edit.h"
#include "proto/document/path/path.h"
#include "tests/support/files.h"
#include "tests/support/oracle.h"

namespace pg::test {

/// The node at a path, present or not; a null node when there is none.
inline Node nodeOf(const Node& root, std::string_view path) {
    Result<Node> node = nodeAt(root, path, true);
    return node ? *std::move(node) : Node();
}

/// Text as it is, and binary as hex.
inline QString shown(const Snapshot& snapshot) {
    const std::string bytes = snapshot.bytes().toString();
    return snapshot.syntax() == Syntax::Text ? QString::fromStdString(bytes) : toHex(bytes);
}

/// The document after an edit, or "error: " and the reason.
inline QString afterEdit(const Node& root, const std::function<Status(Edit&)>& change) {
    Edit edit(root);
    const Status status = change(edit);
    const Result<Revision> revision = status ? edit.commit() : status.error();
    return revision ? shown(revision->snapshot) : "error: " + revision.error().message;
}

} // namespace pg::test

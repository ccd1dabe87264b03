#pragma once

#include "proto/document/edit/edit.h"
#include "proto/document/file/open.h"
#include "proto/document/file/save.h"
#include "tests/support/files.h"

namespace pg::test {

/// The value of a step that a test takes for granted; a failure ends the suite.
template <typename T>
T granted(Result<T> result) {
    if (!result)
        qFatal("%s", qPrintable(result.error().describe()));
    return std::move(*result);
}

Document openContent(std::string bytes, const OpenOptions& options = {});

/// Makes one undo step of whatever `change` does to the node at a path, which may be absent.
void changeAt(Document& document, std::string_view path,
              const std::function<Status(Edit&, const Node&)>& change);
void setAt(Document& document, std::string_view path, std::string_view text);
void removeAt(Document& document, std::string_view path);

/// What a plain save writes.
std::string savedBytes(const Document& document);

/// Saves in place and marks the document as saved.
Status saveInPlace(Document& document);

/// The full name of the document's type, or "none".
std::string typeNameOf(const Document& document);

/// One length-delimited field.
std::string wireField(std::uint32_t number, std::string_view payload);

/// A GraphDef with a node of each name, and then one whose tensor holds `tensorSize` bytes if that is not 0.
std::string graphOf(std::initializer_list<std::string_view> names, Offset tensorSize = 0);

std::string framed(Syntax framing, const std::vector<std::string>& records);

/// Writes over part of a file without replacing it, as `dd conv=notrunc` does.
void rewriteInPlace(const QString& path, Offset at, std::string_view bytes);

} // namespace pg::test

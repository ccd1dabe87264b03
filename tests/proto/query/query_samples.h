#pragma once

#include "proto/document/edit/edit.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace pg::test {

/// A document of a built-in or test type; an empty name means no schema.
Node querySample(std::string bytes, Syntax syntax, std::string_view typeName = "t.M");

inline Node sampleInText(std::string text, std::string_view typeName = "t.M") {
    return querySample(std::move(text), Syntax::Text, typeName);
}

/// The same, encoded as binary.
Node sampleInWire(std::string text, std::string_view typeName = "t.M");

/// The root after an edit; null, with a failure of the test, when the edit fails.
Node editedSample(const Node& root, const std::function<Status(Edit&)>& fill);

inline std::string bytesOfSample(const Node& root) {
    return root ? root.snapshot().bytes().toString() : "(failed)";
}

} // namespace pg::test

#pragma once

#include "proto/document/lens.h"

namespace pg {

using Summarize = QString (*)(const Node&);

/// A lens that only summarises, with a function for each message or field. An empty summary leaves the row to
/// the generic one.
std::shared_ptr<const Lens> makeSummaryTable(std::map<std::string, Summarize, std::less<>> table);

/// A small tensor's first values, such as "0.5" or "[1, 2, 3]"; otherwise empty.
QString tensorPreview(const Node& message);

} // namespace pg

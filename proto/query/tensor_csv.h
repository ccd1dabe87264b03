#pragma once

#include "proto/document/lens/tensor.h"
#include "proto/io/sink.h"

namespace pg {

/// The last axis runs along each line, and the others down the lines. A vector is one value to a line.
Status writeTensorCsv(const Tensor& tensor, Sink& sink, Progress& progress = Progress::unwatched());

/// One element as a cell of CSV, or of the tab-separated text that spreadsheets paste.
void appendTensorCell(std::string& out, const ElementType& type, std::string_view element, char separator);

} // namespace pg

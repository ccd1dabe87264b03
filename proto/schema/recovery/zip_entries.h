#pragma once

#include <functional>
#include <string_view>

namespace pg {

/// Visits the content of each entry of a zip archive whose name passes `wants`, until `visit` returns false.
/// Entries that are damaged, or larger than 256 MB, are skipped.
void forEachZipEntry(std::string_view archive, const std::function<bool(std::string_view name)>& wants,
                     const std::function<bool(std::string_view content)>& visit);

} // namespace pg

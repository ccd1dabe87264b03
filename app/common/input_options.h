#pragma once

#include "app/common/arguments.h"
#include "proto/document/file/open.h"

namespace pg {

/// The options that say how to read a file, which both programs take.
struct InputOptions {
    std::optional<std::string> typeName;
    std::vector<std::string> schemaSources;
    std::vector<std::string> importFolders;
    std::optional<Encoding> encoding;
    std::optional<Syntax> framing;

    void declare(Arguments& arguments);

    /// Loads the schemas and the lenses. What the user should know about the schemas goes to `notices`.
    Result<OpenOptions> load(std::vector<Error>& notices) const;
};

/// Opens a file, or standard input for "-". A text file's `# proto-file:` header adds that schema, looked for
/// near the file and in `importFolders`.
Result<Document> openInput(const std::string& name, const OpenOptions& options,
                           const std::vector<std::string>& importFolders,
                           Progress& progress = Progress::unwatched());

Result<Rope> readStandardInput();

/// The words of `--encoding` and `--to`.
const std::vector<std::pair<std::string, Encoding>>& encodingNames();

} // namespace pg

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
    bool inflateWithoutLimit = false;

    void declare(Arguments& arguments);

    /// What the user should know about them goes to `notices`.
    Result<std::vector<SchemaPoolPtr>> loadSchemas(std::vector<Error>& notices) const;

    /// Loads the schemas, and adds the built-in ones and the lenses.
    Result<OpenOptions> load(std::vector<Error>& notices) const;
};

/// Opens a file, the main file of a model's folder, or standard input for "-". A text file's `# proto-file:`
/// header adds that schema, whose imports may be in `importFolders`.
Result<Document> openInput(const std::string& name, const OpenOptions& options,
                           const std::vector<std::string>& importFolders,
                           Progress& progress = Progress::unwatched());

/// The words of `--encoding` and `--to`.
const std::vector<std::pair<std::string, Encoding>>& encodingNames();

} // namespace pg

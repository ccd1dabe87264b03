#include "proto/document/file/origin.h"

#include "proto/io/file_source.h"

namespace pg {

OutsideChange glanceAtFile(const Origin& origin) {
    if (!origin.identity)
        return OutsideChange::None;
    const std::optional<FileIdentity> now = os::identityOf(origin.path);
    return !now                     ? OutsideChange::Deleted
           : now == origin.identity ? OutsideChange::None
                                    : OutsideChange::Changed;
}

OutsideChange inspectFile(const Origin& origin) {
    const OutsideChange apparent = glanceAtFile(origin);
    if (!origin.identity || !origin.onDisk || apparent == OutsideChange::Deleted)
        return apparent;
    // Some file systems keep whole seconds, so a small file is compared even when it looks the same.
    if (apparent == OutsideChange::None && origin.onDisk->size() > largestInMemory)
        return apparent;
    const Result<LoadedFile> now = loadFile(origin.path, Progress::unwatched(), Spool::littleMemory);
    if (!now)
        return apparent;
    const bool isSame = now->bytes.span().hasSameBytes(origin.onDisk->span()) && origin.onDisk->verify() &&
                        now->bytes.verify();
    return isSame ? OutsideChange::None : OutsideChange::Changed;
}

} // namespace pg

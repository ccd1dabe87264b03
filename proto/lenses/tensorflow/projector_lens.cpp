#include "proto/document/lens.h"
#include "proto/document/lens/check_lens.h"
#include "proto/lenses/support/fields.h"
#include "proto/lenses/support/nodes.h"
#include "proto/lenses/tensorflow/types.h"

#include <QDir>
#include <QFileInfo>

namespace pg {
namespace {

/// Warns of the files that a projector's configuration names and that are not there.
class TfProjectorLens final : public Lens, public CheckLens {
public:
    std::vector<std::string> subjects() const override {
        std::vector<std::string> names = inKerasPackages("ProjectorConfig");
        names.insert(names.end(), {"tensorboard.projector.ProjectorConfig", "tensorboard.ProjectorConfig"});
        return names;
    }

    void check(const Level& message, const LensCheck& check) const override {
        const Fields config(message);
        if (check.file.isEmpty())
            return;
        checkPath(config.item("model_checkpoint_path"), check, {"", ".index"});
        checkPath(config.item("model_checkpoint_dir"), check, {""});
        config.forEachMessage("embeddings", [&](const Fields& embedding) {
            for (const char* name : {"tensor_path", "metadata_path", "bookmarks_path"})
                checkPath(embedding.item(name), check, {""});
            checkPath(embedding.message("sprite").item("image_path"), check, {""});
        });
    }

private:
    static void checkPath(const Item* item, const LensCheck& check, const QStringList& endings) {
        const QString path = QString::fromStdString(item ? stringOf(*item) : std::string());
        // Merely asking for a path on another machine would contact it.
        const bool isRemote = path.contains("://") || QString(path).replace('\\', '/').startsWith("//");
        const QDir folder = QFileInfo(check.file).dir();
        const auto exists = [&](const QString& ending) {
            return QFileInfo::exists(folder.filePath(path + ending));
        };
        if (!path.isEmpty() && !isRemote && std::ranges::none_of(endings, exists))
            check.warn(item->begin,
                       QObject::tr("“%1” does not exist. A relative path starts from this file's folder.")
                           .arg(path.left(200).simplified()));
    }
};

} // namespace

std::shared_ptr<const Lens> makeTfProjectorLens() {
    return std::make_shared<const TfProjectorLens>();
}

} // namespace pg

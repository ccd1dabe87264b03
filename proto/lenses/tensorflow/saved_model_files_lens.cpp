#include "proto/document/lens/model_files.h"
#include "proto/lenses/support/nodes.h"

#include <QDir>
#include <QFileInfo>

namespace pg {
namespace {

bool differsInGraphOrSignatures(const Node& before, const Node& after) {
    const std::vector<Node> old = elementsOf(before.child("meta_graphs"));
    const std::vector<Node> now = elementsOf(after.child("meta_graphs"));
    return !std::ranges::equal(old, now, [](const Node& one, const Node& other) {
        return std::ranges::all_of(std::array{"graph_def", "signature_def"}, [&](const char* name) {
            return !one.child(name) || !other.child(name) || one.child(name).hasSameBytes(other.child(name));
        });
    });
}

/// The folder of a SavedModel, and what an edit means for the other files in it.
class TfSavedModelFilesLens final : public Lens, public ModelFilesLens {
public:
    std::vector<std::string> subjects() const override { return {"tensorflow.SavedModel"}; }

    QStringList filesIn(const QString& folder) const override {
        const QDir dir(folder);
        const QString main = dir.exists("saved_model.pb") ? "saved_model.pb" : "saved_model.pbtxt";
        QStringList files;
        for (const QString& name : QStringList{main, "keras_metadata.pb", "fingerprint.pb"})
            if (dir.exists(main) && dir.exists(name))
                files << dir.absoluteFilePath(name);
        return files;
    }

    std::vector<SaveNotice> saveNotices(const Node& before, const Node& after,
                                        const QString& file) const override {
        const QFileInfo saved(file);
        const QDir dir = saved.dir();
        if (saved.fileName() == "saved_model.pbtxt" && dir.exists("saved_model.pb"))
            return {{QObject::tr(
                "TensorFlow loads saved_model.pb and ignores this text file while both are there.")}};
        if (saved.completeBaseName() != "saved_model" || before.hasSameBytes(after))
            return {};
        std::vector<SaveNotice> notices;
        if (dir.exists("fingerprint.pb"))
            notices.push_back(
                {QObject::tr("fingerprint.pb is now stale: it still identifies the model as it was. "
                             "TensorFlow loads the model without it."),
                 dir.absoluteFilePath("fingerprint.pb")});
        if (dir.exists("keras_metadata.pb") && differsInGraphOrSignatures(before, after))
            notices.push_back(
                {QObject::tr("Keras's load_model() rebuilds the layers from keras_metadata.pb and will "
                             "ignore this edit. tf.saved_model.load() and TensorFlow Serving use it.")});
        return notices;
    }
};

} // namespace

std::shared_ptr<const Lens> makeTfSavedModelFilesLens() {
    return std::make_shared<const TfSavedModelFilesLens>();
}

} // namespace pg

#include "ui/tensor/tensor_view.h"

#include "proto/document/lens/npy.h"
#include "proto/io/file_source.h"
#include "ui/common/dialogs.h"
#include "ui/shell/workspace.h"
#include "ui/tensor/tensor_panel.h"

#include <QBoxLayout>
#include <QPointer>
#include <QPushButton>

namespace pg {
namespace {

/// The name of the tensor, or of the nearest thing around it that has one.
QString nameOfTensor(const Node& node) {
    for (Node around = node; around; around = around.parent())
        if (const std::string name = around.child("name").string(); !name.empty())
            return QString::fromStdString(name);
    return QStringLiteral("tensor");
}

Result<TensorPtr> loadNpy(const QString& path, Progress& progress) {
    const Result<LoadedFile> file = loadFile(path, progress);
    PG_TRY(file);
    return readNpy(file->bytes);
}

Result<TensorPtr> openGlancedTensor(const Node& message, const QString& file, Progress& progress) {
    const Node full = opensInPlace(message)
                          ? sameNodeUnder(Node::root(message.snapshot(), message.interpretation()), message)
                          : withFullEffort(message, progress);
    return full ? openTensor(full, file) : Error::cancelled();
}

/// A tensor of the document, in the Value pane.
class TensorView final : public ValueView {
public:
    explicit TensorView(Workspace& workspace)
        : m_panel(new TensorPanel(
              workspace, [this](Count index, const std::string& element) { return set(index, element); })),
          m_import(new QPushButton(TensorPanel::tr("Import…"))) {
        m_import->setToolTip(TensorPanel::tr("Replace the values with those of a .npy file"));
        m_import->hide();
        m_panel->addButton(m_import);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(m_panel);
        setFocusProxy(m_panel);
        connect(m_import, &QPushButton::clicked, this, &TensorView::askForImport);
    }

    void showNode(DocumentSession& session, const Node& node) override {
        const Node message = tensorNodeOf(node);
        const bool isSamePlace = m_session == &session && m_node && m_node.path() == message.path();
        const bool isUnchanged = isSamePlace && shareSnapshot(m_node, message) && m_file == session.path() &&
                                 m_node.interpretation() == message.interpretation();
        m_session = &session;
        m_node = message;
        m_file = session.path();
        if (isUnchanged)
            return;
        m_showsAnother = m_showsAnother || !isSamePlace;
        // Clearing the panel for a small tensor would only flicker.
        if (constexpr Offset readAtOnce = 1 << 20; m_showsAnother && message.size() > readAtOnce)
            showOpened(TensorPtr());
        const auto open = [message, file = m_file](Progress& progress) {
            return openGlancedTensor(message, file, progress);
        };
        m_opening.start(TensorPanel::tr("Reading the tensor"), open, [this](const Result<TensorPtr>& tensor) {
            m_showsAnother = false;
            showOpened(tensor);
        });
    }

private:
    using Change = std::function<Status(Edit&, const Tensor&)>;

    void showOpened(const Result<TensorPtr>& tensor) {
        m_panel->showTensor(tensor, nameOfTensor(m_node));
        m_import->setVisible(m_panel->tensor() && !m_panel->tensor()->isReadOnly());
    }

    Status change(const QString& label, Change change) {
        if (!m_session || m_showsAnother)
            return Error::refused(TensorPanel::tr("Another tensor was selected in the meantime."));
        return m_session->tryEdit(
            label, m_node, [file = m_file, change = std::move(change)](Edit& edit, const Node& target) {
                const Result<TensorPtr> tensor = openTensor(target, file);
                return tensor ? change(edit, **tensor) : Status(tensor.error());
            });
    }

    Status set(Count index, const std::string& element) {
        const TensorPtr shown = m_panel->tensor();
        return change(TensorPanel::tr("Set Element %1").arg(shown->describeIndex(index)),
                      [shown, index, element](Edit& edit, const Tensor& tensor) {
                          if (&tensor.type() != &shown->type() || tensor.shape() != shown->shape())
                              return Status(
                                  Error::refused(TensorPanel::tr("The tensor has changed in the meantime.")));
                          return tensor.set(edit, index, element);
                      });
    }

    void askForImport() {
        const TensorPtr target = m_panel->tensor();
        const QString path =
            askOpenPath(this, TensorPanel::tr("Import Tensor"), TensorPanel::tr("NumPy array (*.npy)"));
        if (path.isEmpty())
            return;
        m_importing.start(
            TensorPanel::tr("Reading the array"),
            [path](Progress& progress) { return loadNpy(path, progress); },
            [this, target](const Result<TensorPtr>& source) {
                const Status status = source ? import(target, *source) : source.error();
                if (!status && m_session)
                    m_session->notices().postError(status.error());
            });
    }

    Status import(const TensorPtr& target, const TensorPtr& source) {
        if (source->shape() != target->shape() &&
            !askChoice(this,
                       TensorPanel::tr("Change the shape from %1 to %2?")
                           .arg(describeShape(target->shape()), describeShape(source->shape())),
                       TensorPanel::tr("Whatever uses this tensor may expect the shape that it has now."),
                       {TensorPanel::tr("Import")}))
            return {};
        if (m_panel->tensor() != target)
            return Error::refused(
                TensorPanel::tr("Nothing was imported, since the selection changed in the meantime."));
        return change(TensorPanel::tr("Import Tensor"),
                      [source](Edit& edit, const Tensor& tensor) { return tensor.assign(edit, *source); });
    }

    TensorPanel* m_panel;
    QPushButton* m_import;
    QPointer<DocumentSession> m_session;
    Node m_node;
    QString m_file;
    bool m_showsAnother = true; ///< The panel has not yet caught up with the node.
    Job m_opening;
    Job m_importing;
};

} // namespace

void installTensorView(Workspace& workspace) {
    workspace.addValueViewer({QObject::tr("Tensor"), 20,
                              [](const Node& node) { return !tensorNodeOf(node).isNull(); },
                              [&workspace] { return new TensorView(workspace); }});
}

} // namespace pg

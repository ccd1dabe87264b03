#include "ui/common/dialogs.h"

#include "ui/common/settings.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTreeView>

namespace pg {
namespace {

QString lastDialogFolder() {
    return Settings().value("dialogFolder", QDir::currentPath()).toString();
}

/// For desktops that have no file dialog of their own.
void improveQtDialog(QFileDialog& dialog) {
    auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
    auto* files = dialog.findChild<QTreeView*>("treeView");
    if (!name || !files)
        return;
    const int line = dialog.fontMetrics().height();
    dialog.resize(line * 56, line * 34);
    files->header()->setStretchLastSection(false);
    files->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    files->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    // Typing a path selects the folders on the way, and one of them would be taken in place of the file.
    QObject::connect(name, &QLineEdit::textChanged, files, [name, files] {
        if (name->text().contains('/'))
            files->clearSelection();
    });
}

QStringList askPaths(QFileDialog& dialog, QFileDialog::FileMode mode) {
    dialog.setFileMode(mode);
    improveQtDialog(dialog);
    const QStringList paths = dialog.exec() == QDialog::Accepted ? dialog.selectedFiles() : QStringList();
    rememberFolderOf(paths.value(0));
    return paths;
}

} // namespace

QString rememberFolderOf(const QString& path) {
    if (!path.isEmpty())
        Settings().setValue("dialogFolder", QFileInfo(path).absolutePath());
    return path;
}

QString askOpenPath(QWidget* parent, const QString& title, const QString& filter) {
    QFileDialog dialog(parent, title, lastDialogFolder(), filter);
    return askPaths(dialog, QFileDialog::ExistingFile).value(0);
}

QStringList askOpenPaths(QWidget* parent, const QString& title, const QString& filter) {
    QFileDialog dialog(parent, title, lastDialogFolder(), filter);
    return askPaths(dialog, QFileDialog::ExistingFiles);
}

QString askFolder(QWidget* parent, const QString& title) {
    QFileDialog dialog(parent, title, lastDialogFolder());
    dialog.setOption(QFileDialog::ShowDirsOnly);
    return askPaths(dialog, QFileDialog::Directory).value(0);
}

QString askSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QString& filter,
                    QString* chosenFilter) {
    QFileDialog dialog(parent, title, QDir(lastDialogFolder()).filePath(suggestion), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    if (chosenFilter && !chosenFilter->isEmpty())
        dialog.selectNameFilter(*chosenFilter);
    const QString path = askPaths(dialog, QFileDialog::AnyFile).value(0);
    if (chosenFilter)
        *chosenFilter = dialog.selectedNameFilter();
    return path;
}

std::optional<int> askChoice(QWidget* parent, const QString& question, const QString& detail,
                             const QStringList& buttons) {
    QMessageBox box(parent);
    box.setWindowTitle(QStringLiteral("Protoglass"));
    box.setTextFormat(Qt::PlainText);
    // The box's informative text guesses at HTML in Qt 6.4, so the detail joins the question.
    box.setText(detail.isEmpty() ? question : question + "\n\n" + detail);
    QList<QAbstractButton*> choices;
    for (const QString& text : buttons)
        choices << box.addButton(text, choices.isEmpty() ? QMessageBox::AcceptRole : QMessageBox::ActionRole);
    box.setDefaultButton(qobject_cast<QPushButton*>(choices.value(0)));
    box.setEscapeButton(box.addButton(QObject::tr("Cancel"), QMessageBox::RejectRole));
    box.exec();
    const auto index = static_cast<int>(choices.indexOf(box.clickedButton()));
    return index < 0 ? std::nullopt : std::optional(index);
}

void showSheet(QWidget* parent, const QString& title, std::initializer_list<QWidget*> content) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->button(QDialogButtonBox::Close)->setAutoDefault(false);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(dialog);
    for (QWidget* widget : content)
        column->addWidget(widget);
    column->addWidget(buttons);
    dialog->resize(
        QSize(parent->fontMetrics().height() * 52, parent->height() * 4 / 5).boundedTo(parent->size()));
    dialog->show();
}

} // namespace pg

#include "ui/common/dialogs.h"

#include "ui/common/settings.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace pg {
namespace {

QString lastDialogFolder() {
    return Settings().value("dialogFolder", QDir::currentPath()).toString();
}

} // namespace

QString rememberFolderOf(const QString& path) {
    if (!path.isEmpty())
        Settings().setValue("dialogFolder", QFileInfo(path).absolutePath());
    return path;
}

QString askOpenPath(QWidget* parent, const QString& title, const QString& filter) {
    return rememberFolderOf(QFileDialog::getOpenFileName(parent, title, lastDialogFolder(), filter));
}

QStringList askOpenPaths(QWidget* parent, const QString& title, const QString& filter) {
    const QStringList paths = QFileDialog::getOpenFileNames(parent, title, lastDialogFolder(), filter);
    rememberFolderOf(paths.value(0));
    return paths;
}

QString askFolder(QWidget* parent, const QString& title) {
    return rememberFolderOf(QFileDialog::getExistingDirectory(parent, title, lastDialogFolder()));
}

QString askSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QString& filter,
                    QString* chosenFilter) {
    const QString start = QDir(lastDialogFolder()).filePath(suggestion);
    return rememberFolderOf(QFileDialog::getSaveFileName(parent, title, start, filter, chosenFilter));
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

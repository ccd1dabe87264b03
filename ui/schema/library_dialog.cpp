#include "ui/schema/library_dialog.h"

#include "ui/common/dialogs.h"
#include "ui/common/look.h"
#include "ui/schema/schema_sources.h"

#include <QBoxLayout>
#include <QDir>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTreeWidget>

namespace pg {
namespace {

constexpr int sourcePathRole = Qt::UserRole;

QString stateOfSource(const SchemaSource& source) {
    if (source.job.isRunning())
        return QObject::tr("Loading…");
    if (source.failure)
        return source.loaded.pools.empty() ? QObject::tr("Not loaded")
                                           : QObject::tr("Earlier version in use");
    if (!source.loaded.problems.empty())
        return QObject::tr("Problems: %1").arg(formatCount(std::ssize(source.loaded.problems)));
    return source.isRemembered ? QObject::tr("Loaded") : QObject::tr("Loaded until you quit");
}

Glyph glyphOfSource(const SchemaSource& source) {
    if (source.failure)
        return Glyph::Error;
    return source.loaded.problems.empty() ? Glyph::Schema : Glyph::Warning;
}

} // namespace

void askAndAddSchemaFiles(QWidget* parent, SchemaSources& sources) {
    for (const QString& path :
         askOpenPaths(parent, QObject::tr("Load .proto Files, Descriptor Sets, Generated Code or Programs")))
        sources.add(path, SchemaSources::Reason::Added);
}

void askAndAddSchemaFolder(QWidget* parent, SchemaSources& sources) {
    if (const QString folder = askFolder(parent, QObject::tr("Load the Schemas in a Folder"));
        !folder.isEmpty())
        sources.add(folder, SchemaSources::Reason::Added);
}

LibraryDialog::LibraryDialog(SchemaSources& sources, QWidget* parent)
    : QDialog(parent), m_sources(sources), m_list(new QTreeWidget), m_details(new QPlainTextEdit) {
    setWindowTitle(tr("Schema Library"));
    resize(820, 480);
    m_list->setAccessibleName(tr("Schema sources"));
    m_list->setHeaderLabels({tr("Source"), tr("Types"), tr("State"), tr("Folder")});
    m_list->setRootIsDecorated(false);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_details->setAccessibleName(tr("Details and problems"));
    m_details->setReadOnly(true);
    m_details->setPlaceholderText(
        tr("No schemas of your own yet. Add some here, or drop them on the main window."));

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_list);
    splitter->addWidget(m_details);
    splitter->setSizes({260, 140});
    auto* column = new QVBoxLayout(this);
    column->addWidget(plainLabel(
        tr("Where two sources define a type, the higher one wins. Both win over the built-in schemas.")));
    column->addWidget(splitter, 1);
    column->addLayout(createButtons());

    connect(m_list, &QTreeWidget::currentItemChanged, this, &LibraryDialog::describeCurrent);
    connect(&sources, &SchemaSources::changed, this, &LibraryDialog::list);
    list();
}

QLayout* LibraryDialog::createButtons() {
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& text, const std::function<void()>& run) {
        auto* button = new QPushButton(text);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, run);
        row->addWidget(button);
        return button;
    };
    const auto askImportFolder = [this] {
        const QString path = currentPath();
        if (const QString folder = askFolder(this, tr("Look for Imports in a Folder")); !folder.isEmpty())
            m_sources.addImportFolder(path, folder);
    };
    add(tr("&Add Files…"), [this] { askAndAddSchemaFiles(this, m_sources); });
    add(tr("Add &Folder…"), [this] { askAndAddSchemaFolder(this, m_sources); });
    row->addSpacing(16);
    m_needingSource = {
        add(tr("&Import Folder…"), askImportFolder),
        add(tr("Move to &Top"), [this] { m_sources.add(currentPath(), SchemaSources::Reason::Added); }),
        add(tr("Re&load"), [this] { m_sources.reload(currentPath()); }),
        add(tr("&Remove"), [this] { m_sources.remove(currentPath()); })};
    row->addStretch();
    add(tr("Close"), [this] { close(); });
    return row;
}

QString LibraryDialog::currentPath() const {
    return m_list->currentItem() ? m_list->currentItem()->data(0, sourcePathRole).toString() : QString();
}

void LibraryDialog::select(const QString& path) {
    for (int i = 0; i < m_list->topLevelItemCount(); ++i) {
        if (i == 0 || m_list->topLevelItem(i)->data(0, sourcePathRole) == path)
            m_list->setCurrentItem(m_list->topLevelItem(i));
    }
}

void LibraryDialog::list() {
    const QString current = currentPath();
    m_list->clear();
    for (const SchemaSource& source : m_sources.all()) {
        auto* item = new QTreeWidgetItem(
            m_list, {source.name(), formatCount(source.loaded.messageCount()), stateOfSource(source),
                     QDir::toNativeSeparators(QFileInfo(source.where.path).absolutePath())});
        item->setData(0, sourcePathRole, source.where.path);
        item->setIcon(0, glyphIcon(glyphOfSource(source)));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    select(current);
    describeCurrent();
}

void LibraryDialog::describeCurrent() {
    QStringList lines;
    for (const SchemaSource& source : m_sources.all()) {
        if (source.where.path != currentPath())
            continue;
        lines << QDir::toNativeSeparators(source.where.path);
        for (const QString& folder : source.where.importDirs)
            lines << tr("Imports from %1").arg(QDir::toNativeSeparators(folder));
        for (const Error& problem : source.problems())
            lines << QString() << problem.describe();
    }
    m_details->setPlainText(lines.join('\n'));
    for (QPushButton* button : m_needingSource)
        button->setEnabled(!lines.isEmpty());
}

} // namespace pg

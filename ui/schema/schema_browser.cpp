#include "ui/schema/schema_browser.h"

#include "proto/io/atomic_file.h"
#include "proto/schema/reference/schema_export.h"
#include "ui/common/dialogs.h"
#include "ui/shell/workspace.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QFileInfo>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTreeWidget>

namespace pg {
namespace {

constexpr int packageIndexRole = Qt::UserRole;
constexpr int definitionIndexRole = Qt::UserRole + 1;
constexpr std::size_t mostMatchesListed = 500;

QString originLabel(const QString& origin) {
    return origin.isEmpty() ? QObject::tr("built in") : QFileInfo(origin).fileName();
}

std::vector<const pb::FileDescriptor*> filesDefining(const std::vector<Definition>& definitions) {
    std::vector<const pb::FileDescriptor*> files;
    for (const Definition& definition : definitions) {
        if (std::ranges::find(files, &definition.file()) == files.end())
            files.push_back(&definition.file());
    }
    return files;
}

} // namespace

SchemaBrowser::SchemaBrowser(Workspace& workspace)
    : QDialog(workspace.window()), m_workspace(workspace), m_search(new QLineEdit), m_list(new QTreeWidget),
      m_view(new ReferenceView), m_status(plainLabel()) {
    setWindowTitle(tr("Schema Browser"));
    resize(1000, 680);
    m_search->setPlaceholderText(tr("Search types, fields and comments"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setClearButtonEnabled(true);
    m_search->installEventFilter(this);
    m_list->setAccessibleName(tr("Packages and types"));
    m_list->setHeaderHidden(true);
    m_list->setUniformRowHeights(true);
    m_list->setTextElideMode(Qt::ElideMiddle);

    auto* splitter = new QSplitter;
    splitter->addWidget(m_list);
    splitter->addWidget(m_view);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({340, 660});
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_search);
    column->addWidget(splitter, 1);
    column->addWidget(createExportBar());

    connect(m_search, &QLineEdit::textChanged, this, &SchemaBrowser::search);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &SchemaBrowser::showItem);
    connect(m_list, &QTreeWidget::itemExpanded, this,
            [this](QTreeWidgetItem* item) { addDefinitionsTo(*item); });
    connect(m_view, &ReferenceView::linkChosen, this, &SchemaBrowser::reveal);
    connect(&workspace, &Workspace::schemasChanged, this, &SchemaBrowser::takeSchemas);
    takeSchemas();
}

QWidget* SchemaBrowser::createExportBar() {
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins({});
    m_status->setWordWrap(true);
    row->addWidget(m_status, 1);
    const auto addButton = [&](const QString& text, const std::function<void()>& run) {
        auto* button = new QPushButton(text);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, run);
        row->addWidget(button);
    };
    addButton(tr("Export .&proto…"), [this] { exportPage(true); });
    addButton(tr("Export &Descriptor Set…"), [this] { exportPage(false); });
    addButton(tr("Close"), [this] { close(); });
    return bar;
}

/// The arrow keys move through the list while the keyboard stays in the search box.
bool SchemaBrowser::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown)
            return QCoreApplication::sendEvent(m_list, event);
    }
    return QDialog::eventFilter(watched, event);
}

void SchemaBrowser::takeSchemas() {
    const ReferencePage shown = m_view->page();
    m_list->clear();
    m_schemas = m_workspace.schemas();
    m_packages.clear();
    for (const SchemaPoolPtr& pool : m_schemas->pools()) {
        const std::size_t first = m_packages.size();
        for (const Definition& definition : definitionsOf(*pool)) {
            if (m_packages.size() == first || m_packages.back().name != definition.package())
                m_packages.push_back({definition.package(), pool->origin(), {}});
            m_packages.back().definitions.push_back(definition);
        }
    }
    search();
    if (shown.package.isEmpty() && !shown.definitions.empty() && m_search->text().isEmpty()) {
        if (const MessageType* same = m_schemas->find(shown.definitions.front().fullName().toStdString()))
            reveal({&same->descriptor()});
    }
}

void SchemaBrowser::search() {
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    m_searchJob.abandon();
    if (words.isEmpty())
        return listPackages();
    m_searchJob.start(
        {},
        [schemas = m_schemas, words](Progress& progress) {
            return searchDefinitions(schemas->pools(), words, progress);
        },
        [this](const std::vector<Definition>& matches) { listMatches(matches); });
}

void SchemaBrowser::listPackages() {
    m_list->clear();
    m_listed.clear();
    m_list->setRootIsDecorated(true);
    for (const Package& package : m_packages) {
        const QString name = package.name.isEmpty() ? tr("(no package)") : package.name;
        auto* item = new QTreeWidgetItem(
            m_list, {package.origin.isEmpty() ? name : name + " · " + originLabel(package.origin)});
        item->setData(0, packageIndexRole, m_list->topLevelItemCount() - 1);
        item->setToolTip(
            0, plainToolTip(name + '\n' + (package.origin.isEmpty() ? originLabel({}) : package.origin)));
        item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    }
    m_status->clear();
    m_list->setCurrentItem(m_list->topLevelItem(0));
}

void SchemaBrowser::listMatches(const std::vector<Definition>& matches) {
    m_list->clear();
    m_listed.clear();
    m_list->setRootIsDecorated(false);
    for (const Definition& match : std::span(matches).first(std::min(matches.size(), mostMatchesListed)))
        m_list->addTopLevelItem(itemFor(match, match.fullName()));
    m_status->setText(matches.size() > mostMatchesListed
                          ? tr("The best %1 of %2 matches")
                                .arg(formatCount(mostMatchesListed), formatCount(std::ssize(matches)))
                          : tr("Matches: %1").arg(matches.size()));
    m_list->setCurrentItem(m_list->topLevelItem(0));
    showItem(m_list->currentItem());
}

void SchemaBrowser::addDefinitionsTo(QTreeWidgetItem& item) {
    if (item.childCount() > 0)
        return;
    QList<QTreeWidgetItem*> children;
    for (const Definition& definition : m_packages.at(item.data(0, packageIndexRole).toInt()).definitions)
        children << itemFor(definition, definition.name());
    item.addChildren(children);
}

QTreeWidgetItem* SchemaBrowser::itemFor(const Definition& definition, const QString& text) {
    auto* item = new QTreeWidgetItem({text});
    item->setData(0, definitionIndexRole, static_cast<int>(m_listed.size()));
    m_listed.push_back(definition);
    return item;
}

void SchemaBrowser::reveal(const Definition& definition) {
    m_search->clear();
    for (int i = 0; i < std::ssize(m_packages); ++i) {
        const std::vector<Definition>& definitions = m_packages[i].definitions;
        if (const auto found = std::ranges::find(definitions, definition); found != definitions.end()) {
            m_list->topLevelItem(i)->setExpanded(true);
            m_list->setCurrentItem(
                m_list->topLevelItem(i)->child(static_cast<int>(found - definitions.begin())));
            return;
        }
    }
    // A source's own copy of a built-in file that it imports is not listed.
    m_list->setCurrentItem(nullptr);
    m_view->showPage({.schemas = m_schemas, .definitions = {definition}});
}

void SchemaBrowser::showItem(const QTreeWidgetItem* item) {
    if (!item)
        return m_view->showPage({});
    if (const QVariant index = item->data(0, definitionIndexRole); index.isValid())
        return m_view->showPage({.schemas = m_schemas, .definitions = {m_listed.at(index.toInt())}});
    const Package& package = m_packages.at(item->data(0, packageIndexRole).toInt());
    m_view->showPage({.schemas = m_schemas, .package = item->text(0), .definitions = package.definitions});
}

/// One file goes where the user says; several keep their import paths under a folder.
void SchemaBrowser::exportPage(bool asSource) {
    const ReferencePage page = m_view->page();
    if (page.definitions.empty())
        return m_status->setText(tr("Select a package or a type to export."));
    const std::vector<const pb::FileDescriptor*> files = filesDefining(page.definitions);
    const bool toFolder = asSource && files.size() > 1;
    const QString stem =
        QFileInfo(QString::fromStdString(std::string(files.front()->name()))).completeBaseName();
    const QString path =
        toFolder ? askFolder(this, tr("Export %1 Files to a Folder").arg(files.size()))
                 : askSavePath(this, tr("Export Schema"), stem + (asSource ? ".proto" : ".binpb"));
    if (path.isEmpty())
        return;
    startJobFor(
        *this, tr("Exporting"),
        [keptAlive = page.schemas, files, path, asSource, toFolder](Progress&) {
            const SchemaExport schema(files);
            if (toFolder)
                return schema.writeProtoFolder(path);
            return writeAtomically(path, [&](Sink& sink) {
                return sink.write(asSource ? schema.protoSource() : schema.descriptorSet());
            });
        },
        [this, path](const Status& status) {
            m_status->setText(status ? tr("Exported to %1").arg(path) : status.error().describe());
        });
}

} // namespace pg

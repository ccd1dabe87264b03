#include "ui/sizes/sizes_pane.h"

#include "proto/document/summary.h"
#include "proto/query/sizes.h"
#include "ui/shell/workspace.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QPainter>
#include <QPointer>
#include <QSplitter>
#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace pg {
namespace {

constexpr int shareColumn = 1;

/// Draws a row's share of the whole as a bar behind its size.
class ShareBarDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QRect bar = option.rect.adjusted(0, 2, 0, -2);
        bar.setWidth(qRound(bar.width() * index.data(Qt::UserRole).toDouble()));
        QColor color = toneColor(Tone::Accent, option.palette);
        color.setAlpha(70);
        painter->fillRect(bar, color);
        QStyledItemDelegate::paint(painter, option, index);
    }
};

/// Its parts are added when it is first expanded.
class ShareItem final : public QTreeWidgetItem {
public:
    ShareItem(const SizeShare& share, Offset whole) : m_share(share), m_whole(whole) {
        const double fraction =
            static_cast<double>(share.bytes) / static_cast<double>(std::max<Offset>(1, whole));
        setText(0, QString::fromStdString(share.name));
        setText(shareColumn,
                QStringLiteral("%1 · %2%").arg(formatSize(share.bytes)).arg(qRound(fraction * 100)));
        setData(shareColumn, Qt::UserRole, fraction);
        setText(2, formatCount(share.count));
        for (const int column : {shareColumn, 2})
            setData(column, Qt::TextAlignmentRole, static_cast<int>(Qt::AlignRight | Qt::AlignVCenter));
        setChildIndicatorPolicy(share.parts.empty() ? DontShowIndicator : ShowIndicator);
    }

    const SizeShare& share() const { return m_share; }

    void addParts() {
        for (int i = childCount(); i < std::ssize(m_share.parts); ++i)
            addChild(new ShareItem(m_share.parts[i], m_whole));
    }

private:
    const SizeShare& m_share;
    Offset m_whole;
};

struct HeavyNode {
    Place place;
    QStringList texts;
};

std::vector<HeavyNode> describeHeaviest(const Node& root,
                                        const std::vector<SizeShare::Occurrence>& heaviest) {
    std::vector<HeavyNode> nodes;
    for (const SizeShare::Occurrence& occurrence : heaviest) {
        const Node node = root.locate(occurrence.at);
        nodes.push_back(
            {Place::of(node),
             {formatSize(occurrence.size), QString::fromStdString(node.path()), summarize(node)}});
    }
    return nodes;
}

class SizesPane final : public Pane {
    Q_DECLARE_TR_FUNCTIONS(pg::SizesPane)

public:
    SizesPane() {
        layOut();
        setFocusProxy(m_shares);
        connect(m_followsSelection, &QCheckBox::clicked, this, &SizesPane::measure);
        connect(m_shares, &QTreeWidget::itemExpanded, this,
                [](QTreeWidgetItem* item) { static_cast<ShareItem*>(item)->addParts(); });
        connect(m_shares, &QTreeWidget::currentItemChanged, this,
                [this](QTreeWidgetItem* item) { listHeaviest(static_cast<ShareItem*>(item)); });
        connect(m_shares, &QTreeWidget::itemActivated, this, [this] { reveal(0); });
        for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated})
            connect(m_heaviest, signal, this,
                    [this](QTreeWidgetItem* item) { reveal(m_heaviest->indexOfTopLevelItem(item)); });
    }

    void refresh(DocumentSession* session, Changes changes) override {
        m_session = session;
        const bool hasMoved = changes.current && m_followsSelection->isChecked() && !m_heaviest->hasFocus() &&
                              !m_shares->hasFocus();
        if (changes.session || changes.content || hasMoved)
            measure();
    }

private:
    void layOut() {
        m_shares->setObjectName(QStringLiteral("sizeShares"));
        m_shares->setAccessibleName(tr("Sizes by field"));
        m_shares->setHeaderLabels({tr("Field"), tr("Size"), tr("Count")});
        m_shares->setItemDelegateForColumn(shareColumn, new ShareBarDelegate(this));
        m_shares->setIndentation(m_shares->indentation() * 2 / 3);
        m_shares->header()->setStretchLastSection(false);
        m_shares->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        m_shares->setColumnWidth(shareColumn, fontMetrics().averageCharWidth() * 20);
        m_shares->setColumnWidth(2, fontMetrics().averageCharWidth() * 12);
        m_heaviest->setObjectName(QStringLiteral("heaviestNodes"));
        m_heaviest->setAccessibleName(tr("Heaviest occurrences of the field"));
        m_heaviest->setHeaderLabels({tr("Heaviest"), tr("Path"), tr("Value")});
        m_heaviest->setRootIsDecorated(false);
        m_heaviest->setTextElideMode(Qt::ElideMiddle);
        m_heaviest->setColumnWidth(0, fontMetrics().averageCharWidth() * 11);
        m_heaviest->setColumnWidth(1, fontMetrics().averageCharWidth() * 36);

        auto* splitter = new QSplitter(Qt::Vertical);
        splitter->addWidget(m_shares);
        splitter->addWidget(m_heaviest);
        splitter->setSizes({2000, 1000});
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(4, 4, 4, 4);
        layout->addWidget(m_followsSelection);
        layout->addWidget(splitter, 1);
    }

    void measure() {
        m_job.abandon();
        m_shares->clear();
        m_heaviest->clear();
        m_heavy.clear();
        m_root = m_session ? m_session->document().root() : Node();
        if (!m_session)
            return;
        m_job.start(
            tr("Measuring"),
            [node = m_followsSelection->isChecked() ? m_session->current() : m_root](Progress& progress) {
                const Node whole = withFullEffort(node, progress);
                return whole ? measureSizes(whole, progress) : Error::cancelled();
            },
            [this](Result<SizeShare> share) {
                if (share)
                    showShares(*std::move(share));
            });
    }

    /// Opens the way to the heaviest field.
    void showShares(SizeShare whole) {
        m_whole = std::move(whole);
        if (m_whole.name == ".")
            m_whole.name = tr("The whole document").toStdString();
        auto* item = new ShareItem(m_whole, m_whole.bytes);
        m_shares->addTopLevelItem(item);
        for (bool isTop = true; !item->share().parts.empty(); isTop = false) {
            const bool isMost = item->share().parts.front().bytes * 3 > m_whole.bytes;
            if (!isMost && !isTop)
                break;
            item->addParts();
            item->setExpanded(true);
            item = static_cast<ShareItem*>(item->child(0));
        }
        m_shares->setCurrentItem(item);
    }

    void listHeaviest(const ShareItem* item) {
        m_heaviest->clear();
        m_heavy.clear();
        m_heavyJob.start(
            {},
            [root = m_root, heaviest = item ? item->share().heaviest : std::vector<SizeShare::Occurrence>()](
                Progress&) { return describeHeaviest(root, heaviest); },
            [this](std::vector<HeavyNode> nodes) {
                m_heavy = std::move(nodes);
                for (const HeavyNode& node : m_heavy)
                    (new QTreeWidgetItem(m_heaviest, node.texts))->setToolTip(1, plainToolTip(node.texts[1]));
            });
    }

    void reveal(int heavy) {
        if (m_session && heavy < std::ssize(m_heavy))
            m_session->reveal(m_heavy[heavy].place);
    }

    QPointer<DocumentSession> m_session;
    Node m_root;
    SizeShare m_whole;
    std::vector<HeavyNode> m_heavy;
    QCheckBox* m_followsSelection = new QCheckBox(tr("Only what is selected in the tree"), this);
    QTreeWidget* m_shares = new QTreeWidget;
    QTreeWidget* m_heaviest = new QTreeWidget;
    Job m_job;
    Job m_heavyJob;
};

} // namespace

void installSizes(Workspace& workspace) {
    workspace.addPane(
        {.id = "sizes", .title = QObject::tr("Sizes"), .order = 60, .create = [] { return new SizesPane; }});
}

} // namespace pg

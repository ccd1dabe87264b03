#include "ui/common/picker_model.h"

#include "ui/common/look.h"

#include <QApplication>
#include <QPainter>

namespace pg {
namespace {

constexpr int pickerPadding = 5;

/// Lower is better.
std::optional<int> matchRank(const PickerItem& item, const QString& query, const QStringList& words) {
    constexpr auto anyCase = Qt::CaseInsensitive;
    const auto isAllIn = [&](const QString& text) {
        return std::ranges::all_of(words, [&](const QString& word) { return text.contains(word, anyCase); });
    };
    // The last part of a dotted name or of a way through the menus is what people type.
    const QString text =
        '.' + QString(item.text).replace(QStringLiteral(" › "), QStringLiteral(".")).remove(u'…');
    if (query.isEmpty() || item.text.compare(query, anyCase) == 0)
        return 0;
    if (text.endsWith('.' + query, anyCase))
        return 1;
    if (text.contains('.' + query, anyCase))
        return 2;
    if (isAllIn(item.text))
        return 3;
    return isAllIn(item.text + ' ' + item.detail + ' ' + item.description) ? std::optional(4) : std::nullopt;
}

} // namespace

PickerModel::PickerModel(std::vector<PickerItem> items, QObject* parent)
    : QAbstractListModel(parent), m_items(std::move(items)) {
    setQuery({});
}

void PickerModel::setQuery(const QString& query) {
    const QString trimmed = query.trimmed();
    const QStringList words = trimmed.split(' ', Qt::SkipEmptyParts);
    std::vector<std::tuple<bool, int, qsizetype, int>> ranked;
    for (std::size_t i = 0; i < m_items.size(); ++i) {
        const qsizetype menuDepth = trimmed.isEmpty() ? 0 : m_items[i].text.count(u'›');
        if (const std::optional<int> rank = matchRank(m_items[i], trimmed, words))
            ranked.emplace_back(!m_items[i].isAvailable, *rank, menuDepth, static_cast<int>(i));
    }
    std::ranges::sort(ranked);
    beginResetModel();
    m_shown.clear();
    for (const auto& [isUnavailable, rank, menuDepth, item] : ranked)
        m_shown.push_back(item);
    endResetModel();
}

bool PickerModel::hasDescriptions() const {
    return std::ranges::any_of(m_items, [](const PickerItem& item) { return !item.description.isEmpty(); });
}

bool PickerModel::hasIcons() const {
    return std::ranges::any_of(m_items, [](const PickerItem& item) { return !item.icon.isNull(); });
}

Qt::ItemFlags PickerModel::flags(const QModelIndex& index) const {
    const bool isAvailable = index.isValid() && m_items.at(itemAt(index.row())).isAvailable;
    return isAvailable ? QAbstractListModel::flags(index) : Qt::NoItemFlags;
}

int PickerModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
}

QVariant PickerModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const PickerItem& item = m_items.at(static_cast<std::size_t>(itemAt(index.row())));
    switch (role) {
    case Qt::DisplayRole: return item.text;
    case Qt::DecorationRole: return item.icon;
    case Qt::ToolTipRole: return plainToolTip(item.description);
    case Qt::AccessibleDescriptionRole: return item.detail + ' ' + item.description;
    case DetailRole: return item.isAvailable ? item.detail : QObject::tr("does not apply here");
    case DescriptionRole: return item.description.simplified();
    default: return {};
    }
}

void PickerDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                           const QModelIndex& index) const {
    QApplication::style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
    const QFontMetrics& metrics = option.fontMetrics;
    QRect line = option.rect.adjusted(2 * pickerPadding, pickerPadding, -2 * pickerPadding, 0);
    line.setHeight(metrics.height());
    const bool isAvailable = index.flags().testFlag(Qt::ItemIsEnabled);
    if (m_hasIcons) {
        index.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter, QRect(line.topLeft(), QSize(line.height(), line.height())), Qt::AlignCenter,
                   isAvailable ? QIcon::Normal : QIcon::Disabled);
        line.setLeft(line.left() + line.height() + (2 * pickerPadding));
    }
    const auto draw = [&](const QRect& rect, const QString& text, Qt::Alignment side, Qt::TextElideMode cut) {
        painter->drawText(rect, static_cast<int>(side | Qt::AlignVCenter),
                          metrics.elidedText(text, cut, rect.width()));
    };
    const QString detail = index.data(PickerModel::DetailRole).toString();
    const int detailWidth = std::min(metrics.horizontalAdvance(detail) + 2, line.width() / 2);
    painter->setPen(option.palette.color(isAvailable ? QPalette::Text : QPalette::PlaceholderText));
    draw(line.adjusted(0, 0, -detailWidth - pickerPadding, 0), index.data().toString(), Qt::AlignLeft,
         Qt::ElideMiddle);
    painter->setPen(toneColor(Tone::Muted, option.palette));
    draw(line.adjusted(line.width() - detailWidth, 0, 0, 0), detail, Qt::AlignRight, Qt::ElideMiddle);
    if (m_lines > 1)
        draw(line.translated(0, metrics.height()), index.data(PickerModel::DescriptionRole).toString(),
             Qt::AlignLeft, Qt::ElideRight);
}

QSize PickerDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const {
    return {0, (option.fontMetrics.height() * m_lines) + (2 * pickerPadding)};
}

} // namespace pg

#pragma once

#include "ui/common/picker.h"

#include <QAbstractListModel>
#include <QStyledItemDelegate>

namespace pg {

/// The items that hold every word of a query, best match first.
class PickerModel : public QAbstractListModel {
public:
    enum Role : std::uint16_t { DetailRole = Qt::UserRole, DescriptionRole };

    explicit PickerModel(std::vector<PickerItem> items, QObject* parent = nullptr);

    void setQuery(const QString& query);

    /// Which of the items a row shows.
    int itemAt(int row) const { return m_shown.at(static_cast<std::size_t>(row)); }
    bool hasDescriptions() const;
    bool hasIcons() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    std::vector<PickerItem> m_items;
    std::vector<int> m_shown;
};

/// Draws the rows of a PickerModel, on one line or two.
class PickerDelegate : public QStyledItemDelegate {
public:
    PickerDelegate(const PickerModel& model, QObject* parent)
        : QStyledItemDelegate(parent), m_lines(model.hasDescriptions() ? 2 : 1),
          m_hasIcons(model.hasIcons()) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    int m_lines;
    bool m_hasIcons;
};

} // namespace pg

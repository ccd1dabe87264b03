#pragma once

#include <QIcon>
#include <QString>

#include <optional>
#include <vector>

class QWidget;

namespace pg {

struct PickerItem {
    QString text;
    QString detail;      ///< Muted, at the right: a type, a shortcut, a score.
    QString description; ///< Muted, on a second line.
    QIcon icon;
};

/// Lets the user choose from a searchable list that pops up below `anchor`, or near the top of it when it is
/// tall. The items keep their order among equally good matches. Gives the index of the choice.
std::optional<int> pick(QWidget* anchor, const QString& prompt, std::vector<PickerItem> items);

} // namespace pg

#pragma once

#include <QIcon>
#include <QString>

#include <functional>
#include <optional>
#include <vector>

class QWidget;

namespace pg {

struct PickerItem {
    QString text;
    QString detail;      ///< Muted, at the right: a type, a shortcut, a score.
    QString description; ///< Muted, on a second line.
    QIcon icon;
    bool isAvailable = true; ///< Otherwise it comes last, greyed, and cannot be chosen.
};

/// Lets the user choose from a searchable list that pops up below `anchor`, or near the top of it when it is
/// tall. The items keep their order among equally good matches. Gives the index of the choice.
std::optional<int> pick(QWidget* anchor, const QString& prompt, std::vector<PickerItem> items);

/// Asks for one line of text in the same kind of pop-up. `complain` gives the reason why a text will not do,
/// which shows in place, or nothing.
std::optional<QString> askLine(QWidget* anchor, const QString& prompt,
                               const std::function<QString(const QString&)>& complain);

} // namespace pg

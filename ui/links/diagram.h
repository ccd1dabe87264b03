#pragma once

#include "proto/document/lens/links.h"

#include <QWidget>

class QAbstractButton;

namespace pg {

/// One node in the middle, its producers to the left and its consumers to the right. Each is a button.
class Diagram final : public QWidget {
    Q_OBJECT

public:
    Diagram();

    void setNeighbourhood(const Neighbourhood& around);
    void clear();

Q_SIGNALS:
    void chosen(const pg::Link& link);

private:
    using Column = std::vector<QAbstractButton*>;

    Column makeColumn(const std::vector<Link>& links, bool isCentre = false);
    int boxHeight() const;
    void arrange();
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    std::array<Column, 3> m_columns;
};

} // namespace pg

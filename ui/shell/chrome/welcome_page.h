#pragma once

#include <QWidget>

namespace pg {

class Workspace;

/// What the window shows while no document is open.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    explicit WelcomePage(Workspace& workspace, QWidget* parent = nullptr);

private:
    QWidget* dropTarget();
    QLayout* recentColumn();
    QLayout* samplesColumn();

    Workspace& m_workspace;
};

} // namespace pg

#pragma once

#include "proto/document/sketch/reading_choice.h"

#include <QPointer>
#include <QWidget>

class QButtonGroup;
class QCheckBox;
class QGridLayout;
class QPushButton;

namespace pg {

class DocumentSession;
class Workspace;

/// The readings of a value that no schema explains, each with a preview and one click away.
class ReadingBar final : public QWidget {
    Q_OBJECT

public:
    explicit ReadingBar(Workspace& workspace);

    void showNode(DocumentSession* session);

private:
    void showReadings(const Node& node);
    void choose(int index);
    ReadingScope scope() const;

    QPointer<DocumentSession> m_session;
    std::vector<Reading> m_readings;
    QWidget* m_choices;
    QGridLayout* m_grid;
    QButtonGroup* m_buttons;
    QCheckBox* m_everywhere;
    QPushButton* m_decode;
    QPushButton* m_name;
    QPushButton* m_more;
};

} // namespace pg

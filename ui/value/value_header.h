#pragma once

#include "ui/session/document_session.h"

#include <QPointer>
#include <QWidget>

class QPushButton;

namespace pg {

class TonedLabel;

/// Says what the current value is: its name, type, presence, comment and problems.
class ValueHeader final : public QWidget {
    Q_OBJECT

public:
    ValueHeader();

    void showNode(DocumentSession* session);

private:
    void layOut();
    void showProblems(const Node& node);
    void togglePresence();

    QPointer<DocumentSession> m_session;
    TonedLabel* m_title;
    TonedLabel* m_facts;
    TonedLabel* m_comment;
    TonedLabel* m_problems;
    QPushButton* m_presence;
    QPushButton* m_repair;
    QPushButton* m_deleteDamage;
};

} // namespace pg

#pragma once

#include <QTabBar>

#include <vector>

namespace pg {

class DocumentSession;

/// A tab for each session, with its title and its modified mark.
class DocumentTabs : public QTabBar {
    Q_OBJECT

public:
    explicit DocumentTabs(QWidget* parent = nullptr);

    void add(DocumentSession& session);
    void remove(DocumentSession& session);
    void select(DocumentSession* session) { setCurrentIndex(positionOf(session)); }

    /// In the order of the tabs.
    const std::vector<DocumentSession*>& sessions() const { return m_sessions; }
    DocumentSession* currentSession() const;

Q_SIGNALS:
    void closeWanted(pg::DocumentSession* session);

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    int positionOf(const DocumentSession* session) const;
    void label(const DocumentSession& session);

    std::vector<DocumentSession*> m_sessions;
};

} // namespace pg

#pragma once

#include "ui/shell/workspace.h"

#include <QPointer>

#include <map>

class QStackedWidget;
class QTabBar;

namespace pg {

class CommandStrip;
class ReadingBar;
class ValueHeader;

/// The selection, large, in the best of the viewers that accept it.
class ValuePane final : public Pane {
    Q_OBJECT

public:
    explicit ValuePane(Workspace& workspace);

    void refresh(DocumentSession* session, Changes changes) override;

private:
    struct Offer {
        std::size_t viewer;
        Node node;
    };

    void dropViews(const DocumentSession* closing);
    void findOffers();
    void showOffer(int index);

    Workspace& m_workspace;
    QPointer<DocumentSession> m_session;
    ValueHeader* m_header;
    CommandStrip* m_commands;
    ReadingBar* m_readings;
    QTabBar* m_viewerTabs;
    QStackedWidget* m_pages;
    QWidget* m_hint;
    std::vector<Offer> m_offers;
    std::map<std::size_t, ValueView*> m_views; ///< By viewer.
    std::map<QString, QString> m_choices; ///< The viewer that the user chose, by the one that ranked first.
};

/// Adds the pane and its plain viewers.
void installValuePane(Workspace& workspace);

} // namespace pg

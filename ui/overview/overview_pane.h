#pragma once

#include "proto/document/lens/overview.h"
#include "ui/common/job.h"
#include "ui/shell/pane.h"

#include <QPointer>

class QLabel;
class QSplitter;
class QStackedLayout;

namespace pg {

class LinkTree;
class SeriesView;
class TensorPanel;
class Workspace;

/// A whole document at a glance: what a model is made of, or a log's plots.
class OverviewPane final : public Pane {
    Q_OBJECT

public:
    explicit OverviewPane(Workspace& workspace);

    void refresh(DocumentSession* session, Changes changes) override;

private:
    void showHint(const QString& text);
    void loadModel(DocumentSession& session);
    void showMenu(const QPoint& at);
    void choose(const OverviewItem& item);

    Workspace& m_workspace;
    QStackedLayout* m_pages;
    QLabel* m_hint;
    QSplitter* m_model;
    LinkTree* m_items;
    TensorPanel* m_weight;
    SeriesView* m_log;
    QPointer<DocumentSession> m_session;
    Job m_reading;
    Job m_opening;
};

} // namespace pg

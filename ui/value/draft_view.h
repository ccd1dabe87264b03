#pragma once

#include "ui/session/document_session.h"
#include "ui/shell/pane.h"

#include <QPointer>

namespace pg {

/// A viewer that can be typed into. What was typed is applied when the user moves on or saves, so that it is
/// never lost for want of pressing Enter.
class DraftView : public ValueView {
    Q_OBJECT

public:
    void showNode(DocumentSession& session, const Node& node) final;
    virtual bool hasDraft() const = 0;

protected:
    const Node& node() const { return m_node; }
    DocumentSession* session() const { return m_session; }

    /// Applies the draft when `editor` loses the focus, and drops it on Escape.
    void watch(QWidget* editor) { editor->installEventFilter(this); }

    /// True unless the draft was refused.
    bool apply();

    Status storeValue(Result<Value> value);

    /// Shows node(), dropping any draft.
    virtual void load() = 0;
    virtual Status store() = 0;
    virtual void markApplied() = 0;
    virtual void showRefusal(const QString& reason) = 0;

    bool eventFilter(QObject* object, QEvent* event) override;

private:
    Status commitDraft();

    QPointer<DocumentSession> m_session;
    Node m_node;
    bool m_wasApplied = false;
};

} // namespace pg

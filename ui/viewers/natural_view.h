#pragma once

#include "ui/session/document_session.h"
#include "ui/shell/pane.h"

#include <QPointer>

class QLineEdit;

namespace pg {

class TonedLabel;

/// Edits a message that people write as one value, such as a time.
class NaturalView final : public ValueView {
    Q_OBJECT

public:
    NaturalView();

    static bool accepts(const Node& node);
    void showNode(DocumentSession& session, const Node& node) override;

private:
    void apply();
    bool eventFilter(QObject* object, QEvent* event) override;

    QLineEdit* m_editor;
    TonedLabel* m_refusal;
    QPointer<DocumentSession> m_session;
    Node m_node;
};

} // namespace pg

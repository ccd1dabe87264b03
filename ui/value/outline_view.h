#pragma once

#include "ui/common/job.h"
#include "ui/shell/pane.h"

class QLabel;
class QPlainTextEdit;

namespace pg {

/// The start of a message, a list or a map in text format, for reading.
class OutlineView final : public ValueView {
    Q_OBJECT

public:
    OutlineView();

    static bool accepts(const Node& node);
    void showNode(DocumentSession& session, const Node& node) override;

private:
    void showText(const QString& text);

    QPlainTextEdit* m_text;
    QLabel* m_hint;
    Job m_job;
};

} // namespace pg

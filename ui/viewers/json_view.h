#pragma once

#include "proto/document/lens/json_text.h"
#include "ui/value/draft_view.h"

class QPlainTextEdit;
class QPushButton;

namespace pg {

class TonedLabel;

/// A string that holds JSON, indented. What is typed goes back in the layout that the string had.
class JsonView final : public DraftView {
    Q_OBJECT

public:
    JsonView();

    static bool accepts(const Node& node);

private:
    void load() override;
    bool hasDraft() const override;
    Result<Value> draft() const override;
    void markApplied() override;
    void showRefusal(const QString& reason) override;
    void showState();

    QPlainTextEdit* m_editor;
    TonedLabel* m_state;
    QPushButton* m_apply;
    std::optional<JsonText> m_original;
};

} // namespace pg

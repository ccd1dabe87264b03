#pragma once

#include "ui/value/draft_view.h"

class QVBoxLayout;

namespace pg {

class TonedLabel;
class ValueEditor;

/// A number, a bool, an enum or a word, with other ways to write it.
class ScalarView final : public DraftView {
    Q_OBJECT

public:
    ScalarView();

    static bool accepts(const Node& node);

private:
    void load() override;
    bool hasDraft() const override;
    Status store() override;
    void markApplied() override;
    void showRefusal(const QString& reason) override;

    QVBoxLayout* m_layout;
    ValueEditor* m_editor = nullptr;
    TonedLabel* m_details;
};

} // namespace pg

#include "ui/viewers/natural_view.h"

#include "proto/document/lens/natural_text.h"
#include "ui/common/toned_label.h"
#include "ui/editors/exact_text.h"
#include "ui/value/draft_view.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QLineEdit>

namespace pg {
namespace {

class NaturalView final : public DraftView {
    Q_DECLARE_TR_FUNCTIONS(pg::NaturalView)

public:
    NaturalView() {
        m_editor->setObjectName("naturalLine");
        m_editor->setAccessibleName(tr("Value"));
        m_editor->setMaxLength(std::numeric_limits<int>::max());
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(m_editor);
        layout->addWidget(m_refusal);
        layout->addStretch();
        setFocusProxy(m_editor);
        watch(m_editor);
        connect(m_editor, &QLineEdit::returnPressed, this, &NaturalView::apply);
        connect(m_editor, &QLineEdit::textChanged, m_refusal, &QLabel::clear);
    }

    static bool accepts(const Node& node) {
        const std::optional<std::string> text = naturalTextOf(node);
        return text && isPlainText(*text) && text->find('\n') == std::string::npos;
    }

private:
    void load() override {
        m_editor->setText(exactText(naturalTextOf(node()).value_or(std::string())));
        m_editor->setCursorPosition(0);
    }

    Status store() override {
        const auto set = [text = m_editor->text().toStdString()](Edit& edit, const Node& target) {
            return edit.setFromText(target, text);
        };
        return session()->tryEdit(tr("Set %1").arg(QString::fromStdString(node().name())), node(), set);
    }

    bool hasDraft() const override { return m_editor->isModified(); }
    void markApplied() override { m_editor->setModified(false); }
    void showRefusal(const QString& reason) override { m_refusal->setText(reason); }

    QLineEdit* m_editor = new QLineEdit;
    TonedLabel* m_refusal = new TonedLabel(Tone::Error);
};

} // namespace

ValueViewer naturalViewer() {
    return {QObject::tr("Value"), 10, NaturalView::accepts, [] { return new NaturalView; }};
}

} // namespace pg

#include "ui/viewers/json_view.h"

#include "proto/document/lens/json_text.h"
#include "ui/common/toned_label.h"
#include "ui/editors/exact_text.h"
#include "ui/value/draft_view.h"

#include <QBoxLayout>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QSyntaxHighlighter>

namespace pg {
namespace {

class JsonHighlighter final : public QSyntaxHighlighter {
public:
    explicit JsonHighlighter(QPlainTextEdit* editor) : QSyntaxHighlighter(editor->document()) {}

private:
    void highlightBlock(const QString& text) override {
        static const QRegularExpression token(R"(("(?:[^"\\]++|\\.)*+")(\s*:)?|(-?\d[\w.+-]*)|([A-Za-z]+))");
        for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
            const Tone tone = match.hasCaptured(1)   ? Tone::String
                              : match.hasCaptured(3) ? Tone::Number
                                                     : Tone::Keyword;
            if (!match.hasCaptured(2))
                setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                          toneColor(tone, QApplication::palette()));
        }
    }
};

class JsonView final : public DraftView {
    Q_DECLARE_TR_FUNCTIONS(pg::JsonView)

public:
    JsonView()
        : m_editor(new QPlainTextEdit), m_state(new TonedLabel(Tone::Muted)),
          m_apply(new QPushButton(tr("Apply"))) {
        m_editor->setObjectName("jsonEditor");
        m_editor->setAccessibleName(tr("JSON"));
        m_editor->setFont(codeFont());
        m_editor->setTabChangesFocus(true);
        new JsonHighlighter(m_editor);
        m_state->setObjectName("jsonState");
        m_apply->setFocusPolicy(Qt::NoFocus);
        m_apply->setShortcut(Qt::CTRL | Qt::Key_Return);
        m_apply->setToolTip(m_apply->shortcut().toString(QKeySequence::NativeText));

        auto* footer = new QHBoxLayout;
        footer->addWidget(m_state, 1);
        footer->addWidget(m_apply);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(m_editor, 1);
        layout->addLayout(footer);

        setFocusProxy(m_editor);
        watch(m_editor);
        connect(m_editor, &QPlainTextEdit::textChanged, this, &JsonView::showState);
        connect(m_editor, &QPlainTextEdit::modificationChanged, this, &JsonView::showState);
        connect(m_apply, &QPushButton::clicked, this, &JsonView::apply);
    }

    static bool accepts(const Node& node) {
        constexpr Offset largestShown = 512 << 10;
        if (!mayHoldJson(node) || node.approximateLength() > largestShown)
            return false;
        const Result<JsonText> json = JsonText::parse(node.string());
        return json && isPlainText(json->formatted());
    }

private:
    void load() override {
        const Result<JsonText> json = JsonText::parse(node().string());
        m_original = json ? std::optional(*json) : std::nullopt;
        const QString text = json ? exactText(json->formatted()) : QString();
        if (text != m_editor->toPlainText())
            m_editor->setPlainText(text);
        markApplied();
    }

    bool hasDraft() const override { return m_original && m_editor->document()->isModified(); }

    Status store() override { return storeValue(draft()); }

    Result<Value> draft() const {
        // toPlainText() would turn a non-breaking space into a plain one.
        const QString text = m_editor->document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
        const Result<JsonText> json = JsonText::parse(text.toStdString());
        if (!json)
            return Error::invalid(tr("Line %1, column %2: %3")
                                      .arg(json.error().where.line)
                                      .arg(json.error().where.column)
                                      .arg(json.error().message));
        return Value{node().valueType().type, 0, json->laidOutLike(m_original.value_or(*json))};
    }

    void markApplied() override {
        m_editor->document()->setModified(false);
        showState();
    }

    void showRefusal(const QString& reason) override {
        m_state->setTone(Tone::Error);
        m_state->setText(reason);
    }

    void showState() {
        const Result<Value> value = hasDraft() ? draft() : Value();
        m_apply->setEnabled(hasDraft() && value.ok());
        if (!value)
            return showRefusal(value.error().message);
        m_state->setTone(Tone::Muted);
        m_state->setText(hasDraft() ? tr("Valid JSON.")
                                    : tr("Shown indented; the string keeps its own layout."));
    }

    QPlainTextEdit* m_editor;
    TonedLabel* m_state;
    QPushButton* m_apply;
    std::optional<JsonText> m_original;
};

} // namespace

ValueViewer jsonViewer() {
    return {QObject::tr("JSON"), 10, JsonView::accepts, [] { return new JsonView; }};
}

} // namespace pg

#pragma once

#include "ui/editors/notation.h"
#include "ui/value/draft_view.h"

class QComboBox;
class QPlainTextEdit;
class QPushButton;

namespace pg {

class HexView;
class TonedLabel;
class Workspace;

/// A string, bytes or damage, as text, hex or base64. A long value shows its start until the user asks for
/// all.
class BytesView final : public DraftView {
    Q_OBJECT

public:
    explicit BytesView(Workspace& workspace);

    static bool accepts(const Node& node);

private:
    void layOut();
    void connectControls();
    void chooseNotation(int index);
    void showSpelt(std::string_view bytes, bool isWhole);
    void markHits();
    void showDump();
    void showNote(const QString& note, bool isRefusal = false);
    void enableButtons();
    bool isEditable() const;

    void load() override;
    bool hasDraft() const override;
    Result<Value> draft() const;
    Status store() override { return storeValue(draft()); }
    void markApplied() override;
    void showRefusal(const QString& reason) override { showNote(reason, true); }
    bool eventFilter(QObject* object, QEvent* event) override;

    Workspace& m_workspace;
    QComboBox* m_notations;
    QPlainTextEdit* m_text;
    HexView* m_dump;
    TonedLabel* m_note;
    QPushButton* m_load;
    QPushButton* m_save;
    QPushButton* m_editAll;
    QPushButton* m_apply;
    Notation m_notation = Notation::Text;
    QString m_shownText;
    std::string m_shownField;
    std::optional<int> m_chosenNotation; ///< Holds for every occurrence of the field.
    std::string m_wholePath;             ///< The long value that the user asked to edit.
    Job m_job;
};

} // namespace pg

#pragma once

#include "proto/document/node.h"

#include <QLineEdit>
#include <QPointer>

class QLabel;

namespace pg {

/// Edits one scalar on one line. Views get theirs from a NodeDelegate, in node_delegate.h.
class ValueEditor : public QLineEdit {
    Q_OBJECT

public:
    /// False for what is no scalar, and for a value that is too long or has several lines.
    static bool fitsOnALine(const Node& node);

    /// The editor for a node's value; null unless it fits on a line.
    static ValueEditor* create(const Node& node, QWidget* parent);

    /// The editor for the key of a map's value.
    static ValueEditor* createForKey(const Node& mapValue, QWidget* parent);

    ~ValueEditor() override;

    /// Until this is true there is nothing to commit, whatever value() would say.
    bool isChanged() const;

    /// What was typed, or the reason why the field cannot hold it.
    Result<Value> value() const;

    /// Makes what was typed the value that isChanged() compares with.
    void markCommitted();

    /// Shows a reason beside the editor, until the text changes.
    void showRefusal(const QString& reason);
    void clearRefusal();
    QString refusal() const;

    /// A list of choices opens by itself when the editor first gets the focus, unless this was called.
    virtual void keepChoicesClosed() {}

Q_SIGNALS:
    /// The user picked a value from a list, which commits as Enter does.
    void picked();

protected:
    ValueEditor(const FieldType& field, QWidget* parent);

    const FieldType& field() const { return m_field; }
    void markTouched() { m_isTouched = true; }

    virtual QString spell(const Value& value) const;
    virtual Result<Value> parse(const QString& text) const;

    /// What would be committed, which for a list of choices may be more than was typed.
    virtual QString completedText() const { return text(); }

    void moveEvent(QMoveEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void begin(const Node& node, const QString& text, bool isPresent);
    void placeRefusal();

    const FieldType& m_field;
    InterpretationPtr m_fieldOwner;
    QString m_initialText;
    bool m_isPresent = true;
    bool m_isTouched = false;
    QPointer<QLabel> m_refusal;
};

} // namespace pg

#include "ui/problems/problem_model.h"

#include "ui/common/look.h"

namespace pg {
namespace {

QString textOfProblem(const Problem& problem, int column) {
    const Location& where = problem.where;
    if (column != ProblemModel::PositionColumn)
        return column == ProblemModel::PathColumn ? where.path : problem.message;
    if (where.line > 0)
        return ProblemModel::tr("line %1, column %2").arg(formatCount(where.line), formatCount(where.column));
    return where.offset >= 0 ? ProblemModel::tr("byte %1").arg(formatCount(where.offset)) : QString();
}

} // namespace

void ProblemModel::setReport(std::shared_ptr<const CheckReport> report) {
    if (report == m_report)
        return;
    beginResetModel();
    m_report = std::move(report);
    endResetModel();
}

int ProblemModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() || !m_report ? 0 : static_cast<int>(m_report->problems.size());
}

int ProblemModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ProblemModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Problem& problem = problemAt(index.row());
    const bool isError = problem.severity == Problem::Severity::Error;
    if (role == Qt::DisplayRole)
        return textOfProblem(problem, index.column());
    if (role == Qt::ToolTipRole)
        return plainToolTip(textOfProblem(problem, index.column()));
    if (role == Qt::DecorationRole && index.column() == PathColumn)
        return glyphIcon(isError ? Glyph::Error : Glyph::Warning);
    if (role == Qt::AccessibleDescriptionRole)
        return isError ? tr("Error") : tr("Warning");
    return {};
}

QVariant ProblemModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Path"), tr("Position"), tr("Problem")}.value(section);
}

} // namespace pg

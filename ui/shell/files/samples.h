#pragma once

#include <QString>

#include <vector>

namespace pg {

class Workspace;

struct Sample {
    QString name; ///< A file or a folder in resources/samples.
    QString title;
    QString description;
};

std::vector<Sample> samples();

/// Opens the user's own copy, which is made the first time, so that a sample can be edited and saved.
void openSample(Workspace& workspace, const Sample& sample);

} // namespace pg

// The benchmark's jobs on a GraphDef, done with libprotobuf. It also judges whether two outputs agree.
// Usage: cpp_peer generated|dynamic|last-name|json FILE, or cpp_peer rename|same FILE ARGUMENT...

#include "tensorflow/core/framework/graph.pb.h"

#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>

namespace {

namespace protobuf = google::protobuf;

/// Freeing a large message takes long, and a program that is about to end has no need to.
[[noreturn]] void finish(bool isDone) {
    std::fflush(stdout);
    std::_Exit(isDone ? 0 : 1);
}

void load(const std::string& path, protobuf::Message& message) {
    std::string bytes(std::filesystem::file_size(path), '\0');
    std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    const bool isParsed = path.ends_with(".json") ? protobuf::util::JsonStringToMessage(bytes, &message).ok()
                          : path.ends_with(".pbtxt") ? protobuf::TextFormat::ParseFromString(bytes, &message)
                                                     : message.ParseFromString(bytes);
    if (!isParsed)
        finish(false);
}

tensorflow::GraphDef& loadGraph(const std::string& path, protobuf::Arena& arena) {
    auto* graph = static_cast<tensorflow::GraphDef*>(tensorflow::GraphDef::default_instance().New(&arena));
    load(path, *graph);
    return *graph;
}

/// Protoglass also renames the inputs that refer to a renamed node, which the peers are spared.
std::string canonicalBytes(const std::string& path, const std::string& oldName, const std::string& newName) {
    protobuf::Arena arena;
    tensorflow::GraphDef& graph = loadGraph(path, arena);
    for (tensorflow::NodeDef& node : *graph.mutable_node())
        std::replace(node.mutable_input()->begin(), node.mutable_input()->end(), oldName, newName);
    std::string bytes;
    {
        protobuf::io::StringOutputStream stream(&bytes);
        protobuf::io::CodedOutputStream output(&stream);
        output.SetSerializationDeterministic(true);
        if (!graph.SerializeToCodedStream(&output))
            finish(false);
    }
    return bytes;
}

bool saveDurably(const protobuf::Message& message, const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    return file && message.SerializeToFileDescriptor(fileno(file)) && fsync(fileno(file)) == 0;
}

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const std::string& job = arguments.at(0);
    protobuf::Arena arena;
    if (job == "same")
        finish(canonicalBytes(arguments.at(1), arguments.at(3), arguments.at(4)) ==
               canonicalBytes(arguments.at(2), arguments.at(3), arguments.at(4)));
    if (job == "dynamic") {
        protobuf::DynamicMessageFactory factory;
        load(arguments.at(1), *factory.GetPrototype(tensorflow::GraphDef::descriptor())->New(&arena));
        finish(true);
    }
    tensorflow::GraphDef& graph = loadGraph(arguments.at(1), arena);
    if (job == "last-name")
        finish(std::puts(graph.node(graph.node_size() - 1).name().c_str()) >= 0);
    if (job == "rename") {
        graph.mutable_node(graph.node_size() / 2)->set_name(arguments.at(2));
        finish(saveDurably(graph, arguments.at(3)));
    }
    if (job == "json") {
        protobuf::util::JsonPrintOptions options;
        options.add_whitespace = true;
        std::string json;
        finish(protobuf::util::MessageToJsonString(graph, &json, options).ok() &&
               std::fwrite(json.data(), 1, json.size(), stdout) == json.size());
    }
    finish(job == "generated");
}

from streams import Stream


def default_stream():
    return Stream()


def launch(stream: Stream):
    return "launched"

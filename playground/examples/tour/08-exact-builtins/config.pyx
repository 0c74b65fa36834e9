def configure(settings: dict):
    return "configured"

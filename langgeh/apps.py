from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "langgeh"

    def ready(self) -> None:
        from corpus_app.people.names import allow_tone_marks

        allow_tone_marks()

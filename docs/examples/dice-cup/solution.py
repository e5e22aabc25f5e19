class Cup:
    def __init__(self):
        self.faces = []

    def add(self, face):
        if not 1 <= face <= 6:
            raise ValueError("no such die")
        self.faces.append(face)

    def average(self):
        return sum(self.faces) / len(self.faces)

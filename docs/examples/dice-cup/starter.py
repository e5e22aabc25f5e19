class Cup:
    def add(self, face):
        pass

    def average(self):
        pass
